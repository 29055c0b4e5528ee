# The weapons and special rules of Warhammer, under the topic of `/rules` that lists them.
# docs/adding-a-system.md explains the keys. An amount is the rule's `number`, or else 1.
weapons:
  - name: Halberd
    origin: Base
    text: gives +{number} Strength.
    takes: any
    number: 1
    effects: [{changes: strength, when: [wielded]}]
  - name: Great Weapon
    origin: Base
    text: gives +{number} Strength, and strikes last unless it charged.
    also: [two-handed weapon, double-handed weapon, great axe, great sword, great hammer]
    takes: any
    number: 2
    effects: [{changes: strength, when: [wielded]}, {changes: strikes last, when: [wielded], unless: [charging]}]
  - name: Flail
    origin: Base
    text: gives +{number} Strength in the first round.
    takes: any
    number: 2
    effects: [{changes: strength, when: [wielded, first round]}]
  - name: Lance
    origin: Base
    text: gives +{number} Strength when it charges.
    takes: any
    number: 2
    effects: [{changes: strength, when: [wielded, charging]}]
  - name: Spear
    origin: Base
    text: fights in two ranks unless it charged. Mounted, it gives +1 Strength when it charges instead.
    also: [cavalry spear, thrusting spear]
    takes: any
    effects:
      - {changes: fighting ranks, when: [wielded], unless: [charging, mounted]}
      - {changes: strength, when: [wielded, mounted, charging]}
  - name: Second Hand Weapon
    origin: Base
    text: gives +{number} Attack.
    also: [additional hand weapon, extra hand weapon, two hand weapon, 2 hand weapon]
    takes: any
    number: 1
    effects: [{changes: attacks, when: [wielded]}]

shooting:
  - name: Move or Fire
    origin: Base
    text: does not shoot after moving. Crossbows and handguns have this rule.
    also: [move or shoot, crossbow, handgun]
    takes: any
    effects: [{changes: must halt to shoot, unless: [drawn by beasts]}]
  - name: Large Target
    origin: Base
    text: is +{number} to hit with shots.
    takes: any
    number: 1
    effects: [{changes: easier to hit}]

war-machines:
  - name: Cannon
    origin: Base
    text: >-
      lands at a guessed distance plus an artillery die, and bounces another. It shoots {number}″ unless its list gives
      a range.
    also: [great cannon]
    number: 48
    includes: [Move or Fire]
    effects: [{changes: fires a ball}]
  - name: Stone Thrower
    origin: Base
    text: >-
      lands at a guessed distance, and scatters by an artillery die unless the scatter die shows a hit. It shoots
      {number}″ unless its list gives a range.
    also: [catapult, trebuchet, rock lobber, grudge thrower]
    number: 60
    includes: [Move or Fire]
    effects: [{changes: lobs a stone}]
  - name: Multiple Wounds
    origin: Base
    text: (n) is how a list gives the wounds of a cannonball, or of a stone's centre, as in `Multiple Wounds (D6)`.
    takes: dice
    most: 12
    effects: [{changes: wounds for each wound}]

psychology:
  - name: Fear
    origin: Base
    text: >-
      makes an enemy test to charge it, or stay put. An enemy that it charges tests too, and on a failure flees if it is
      outnumbered, and otherwise hits only on 6s. An enemy that it beats and outnumbers breaks, except on a double 1.
      It does not itself feel fear, and feels terror only as fear.
    also: [causes fear, cause fear]
    effects: [{changes: causes fear}]
  - name: Terror
    origin: Base
    text: is as Fear, but an enemy that fails flees. A unit tests for terror once a battle, and after that for fear.
    also: [causes terror, cause terror]
    includes: [Fear]
    effects: [{changes: causes terror}]
  - name: Stubborn
    origin: Base
    text: takes break tests with no modifier.
    effects: [{changes: unmodified break test}]
  - name: Unbreakable
    origin: Base
    text: takes no break test, and is Immune to Psychology.
    includes: [Immune to Psychology]
    effects: [{changes: no break test}]
  - name: Immune to Psychology
    origin: Base
    text: ignores fear, terror and panic, and cannot choose to flee.
    also: [immune to psych, itp]
    effects: [{changes: fearless}]
  - name: Frenzy
    origin: Base
    text: gives +{number} Attack, must pursue and is Immune to Psychology, all until it loses a round.
    also: [frenzied]
    number: 1
    effects:
      - {changes: attacks, unless: [beaten once]}
      - {changes: must pursue, unless: [beaten once]}
      - {changes: fearless, unless: [beaten once]}
  - name: Hatred
    origin: Base
    text: re-rolls misses in the first round, and must pursue.
    effects: [{changes: re-rolls to hit, when: [first round]}, {changes: must pursue}]
  - name: Undead
    origin: Base
    text: never breaks, but loses a wound for each point that it lost by. It causes Fear and is Immune to Psychology.
    includes: [Fear, Immune to Psychology]
    effects: [{changes: crumbles}]
