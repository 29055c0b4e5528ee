# The special rules of Kings of War, under the topic of `/rules` that lists them.
# docs/adding-a-system.md explains the keys. An amount is the number in the rule's brackets if it
# `takes` one, or else its `number`, or else 1.
special-rules:
  - name: Crushing Strength
    origin: Base
    text: (n) adds n to each roll to damage in melee.
    also: [crushing, crush, cs]
    takes: number
    effects: [{changes: to damage, when: [melee]}]
  - name: Thunderous Charge
    origin: Base
    text: (n) does too, unless the unit is hindered or disordered.
    also: [thunderous, tc]
    takes: number
    effects: [{changes: to damage, when: [melee], unless: [hindered, disordered, Phalanx]}]
  - name: Piercing
    origin: Base
    text: (n) adds n to each roll to damage at range.
    also: [pierce, p]
    takes: number
    effects: [{changes: to damage, when: [ranged], unless: [a spell]}]
  - name: Elite
    origin: Base
    text: re-rolls natural 1s to hit, once.
    effects: [{changes: re-rolls to hit}]
  - name: Vicious
    origin: Base
    text: re-rolls natural 1s to damage, once.
    effects: [{changes: re-rolls to damage}]
  - name: Blast
    origin: Base
    text: (n) turns each hit into n, which may be dice.
    takes: dice
    most: 20
    effects: [{changes: hits for each hit, unless: [a spell]}]
  - name: Lifeleech
    origin: Base
    text: (n) heals 1 damage for each that the unit deals in melee, and n at most.
    takes: number
    effects: [{changes: heals as it harms, when: [melee]}]
  - name: Phalanx
    origin: Base
    text: cancels Thunderous Charge against its front.
    effects: [{changes: stops thunder, when: [melee, front]}]
  - name: Ensnare
    origin: Base
    text: is −{number} to hit in melee from the front.
    number: 1
    effects: [{changes: harder to hit, when: [melee, front]}]
  - name: Big Shield
    origin: Base
    text: has Defence {number}+ against anything in its front arc.
    number: 6
    effects: [{changes: defence, when: [front]}]
  - name: Stealthy
    origin: Base
    text: is −{number} to hit with shots.
    number: hit_penalty
    effects: [{changes: harder to hit, when: [ranged]}]
  - name: War Engine
    origin: Base
    text: neither charges nor doubles, and holds no objective. Attacks on it in melee are tripled.
    also: [war machine]
    effects: [{changes: is a war engine}]

nerve-rules:
  - name: Brutal
    origin: Base
    text: adds 1 to its victim's Nerve roll.
    takes: number
    usually: 1
    effects: [{changes: enemy nerve roll}]
  - name: Inspiring
    origin: Base
    text: re-rolls a rout once, for itself and for friends within {number}″.
    takes: any
    number: inspiring_range
    effects: [{changes: inspires within}]
  - name: Very Inspiring
    origin: Base
    text: does that within {number}″.
    takes: any
    number: 9
    effects: [{changes: inspires within}]
  - name: Rallying
    origin: Base
    text: (n) adds n to both Nerve values of friends within {number}″.
    takes: number
    usually: 1
    number: 6
    effects: [{changes: nerve of friends}]
  - name: Headstrong
    origin: Base
    text: turns wavering into disorder on {number}+, as its turn starts.
    number: headstrong_on
    effects: [{changes: recovers on}]
  - name: Iron Resolve
    origin: Base
    text: regains {number} damage when it is Steady.
    number: iron_resolve
    effects: [{changes: heals when steady}]
  - name: Regeneration
    origin: Base
    text: (n+) rolls a die for each point of damage as its turn starts, and each n+ heals one.
    also: [regen]
    takes: score
    most: 6
    effects: [{changes: regenerates on}]
  - name: Fury
    origin: Base
    text: may counter-charge while wavering.
    effects: [{changes: charges while wavering, when: [a counter-charge]}]
  - name: Yellow-Bellied
    origin: Base
    text: >-
      halts instead of charging a front if a D6 shows {number} or less. It does not roll for a counter-charge, or
      against an individual or a war engine.
    number: 1
    effects:
      - {changes: baulks on, when: [front], unless: [a counter-charge, at an individual, at a war engine]}

movement-rules:
  - name: Nimble
    origin: Base
    text: has one more pivot of up to 90° in any move, a charge or double too, and no −1 for shooting after moving.
    effects: [{changes: extra pivots}, {changes: shoots on the move}]
  - name: Fly
    origin: Base
    text: is Nimble, passes over everything and must land clear. Only where it lands can hinder it.
    also: [flying, flyer]
    includes: [Nimble]
    effects: [{changes: flies}]
  - name: Individual
    origin: Base
    text: >-
      is Nimble, pivots for free before it moves or shoots, blocks no sight and holds no objective. It is −{number} to
      hit with shots. It neither gives nor suffers a flank or rear, but still triples against a war engine.
    number: hit_penalty
    includes: [Nimble]
    effects: [{changes: is an individual}, {changes: harder to hit, when: [ranged]}]
  - name: Pathfinder
    origin: Base
    text: ignores difficult ground.
    effects: [{changes: ignores difficult ground}, {changes: never hindered}]
  - name: Strider
    origin: Base
    text: is never hindered.
    effects: [{changes: never hindered}]
  - name: Shambling
    origin: Base
    text: never moves at the double, except as a Vanguard. Surge moves it.
    effects: [{changes: cannot double, unless: [a vanguard move]}, {changes: can be surged}]
  - name: Vanguard
    origin: Base
    text: makes one advance or double after deployment, the sides taking turns.
    effects: [{changes: moves before the battle}]
  - name: Height
    origin: Base
    text: (n) takes the place of the height of its type.
    takes: number
    effects: [{changes: height}]

weapons:
  - name: Pistol
    origin: Base
    text: shoots {number}″.
    number: 12
    effects: [{changes: range}]
  - name: Thrown Weapon
    origin: Base
    text: reaches {number}″.
    also: [throwing weapon, throwing axe, throwing knives, javelin]
    number: 12
    effects: [{changes: range}]
  - name: Carbine
    origin: Base
    text: shoots {number}″.
    number: 18
    effects: [{changes: range}]
  - name: Bow
    origin: Base
    text: shoots {number}″, as do crossbows and rifles.
    also: [crossbow, light crossbow, rifle]
    number: 24
    effects: [{changes: range}]
  - name: Long Rifle
    origin: Base
    text: shoots {number}″, as do heavy crossbows.
    also: [heavy crossbow]
    number: 36
    effects: [{changes: range}]
  - name: Reload!
    origin: Base
    text: shoots only if the unit halted.
    effects: [{changes: must halt to shoot}]
  - name: Indirect Fire
    origin: Base
    text: ignores cover, and cannot shoot within {number}″.
    number: 12
    effects: [{changes: ignores cover}, {changes: least range}]
  - name: Breath Attack
    origin: Base
    text: (n) shoots n dice at {number}″, and hits as a spell does.
    also: [breath]
    takes: number
    most: 99
    number: 12
    effects: [{changes: breathes}]

# A spell's `number` is its range.
spells:
  - name: Fireball
    origin: Base
    text: (n) is cast at an enemy within {number}″. Its hits roll to damage.
    takes: number
    most: 99
    number: 12
    effects: [{changes: casts harm}]
  - name: Lightning Bolt
    origin: Base
    text: (n) does the same within {number}″, with Piercing (1).
    also: [lightning]
    takes: number
    most: 99
    number: 24
    gives: [Piercing (1)]
    effects: [{changes: casts harm}]
  - name: Heal
    origin: Base
    text: (n) is cast at a friend within {number}″, even in melee. Each hit heals 1 damage.
    takes: number
    most: 99
    number: 12
    effects: [{changes: casts healing}]
  - name: Bane Chant
    origin: Base
    text: >-
      (n) is cast at a friend within {number}″, even in melee. Any hit gives it +1 Crushing Strength and Piercing for
      this turn.
    takes: number
    most: 99
    number: 12
    gives: [Crushing Strength (1), Piercing (1)]
    effects: [{changes: casts a blessing}]
  - name: Surge
    origin: Base
    text: >-
      (n) is cast at a Shambling friend within {number}″. Each hit moves it 1″ straight ahead, and contact counts as a
      charge.
    takes: number
    most: 99
    number: 12
    effects: [{changes: casts a surge}]
  - name: Wind Blast
    origin: Base
    text: >-
      (n) is cast at an enemy within {number}″. Each hit moves it 1″ straight back, aside or forward, away from the
      arc that the caster is in.
    takes: number
    most: 99
    number: 18
    effects: [{changes: casts a wind}]
