dice:
  title: Dice notation
  keywords: [roll, notation, scatter, artillery, reroll, explode]
  rulings:
    - origin: Ours
      text: |
        `/roll` reads these, in any case and spacing:
        - `2d6`, `3d6-2`, `2d6+d3+1`: a sum
        - `10d6 4+`, `3d6 3-`: count the dice at 4 or more, at 3 or less
        - `10d6+1 4+`: the +1 is on each die
        - `10d6 4+ reroll 1s`, `reroll misses`: each die once at most
        - `20d6 3+ 4+`: the successes roll on
        - `3d6kh2`, `3d6kl2`: keep the highest or lowest
        - `4d6!`: each 6 adds a die
        - `d66`: tens and units
        - `scatter`: the scatter and artillery dice; `scatter die` or `artillery` for one of them
hand-rolled:
  title: Hand-rolled dice and odds
  keywords: [odds, chance, real dice]
  rulings:
    - origin: Ours
      text: >-
        Give `dice:3 5` to any command that rolls, in the order that it rolls. The reply marks them as
        hand-rolled, and I roll any later throw that they do not reach.
    - origin: Ours
      text: "`odds:True` rolls nothing and shows you alone the exact chance of each verdict."
undo:
  title: Undo
  keywords: [mistake, fresh dice]
  rulings:
    - origin: Ours
      text: >-
        Any player can take back actions with `/battle undo`, even the last one of an ended battle.
        It is public, and what was undone stays in the log.
    - origin: Ours
      text: >-
        If the next roll is the one just undone, it gets the same dice, so you can mend a modifier
        without a free re-roll. `fresh_dice:True` drops them, and says so.
seats:
  title: Seats and referees
  keywords: [players, join, referee, solo, bystander]
  rulings:
    - origin: Ours
      text: >-
        You act for your own side, and for the other while it has no player. Several players may share
        a side. Anyone may look, roll and ask for odds. A member with Manage Server may act for either side.
    - origin: Ours
      text: Acting out of phase or past an army limit goes through, with a warning.
scenarios:
  title: Scenarios
  keywords: [objective, objectives, reserves, held, exit, victory, score]
  rulings:
    - origin: Ours
      text: >-
        A unit is at an objective when its centre is within the circle and it is not fleeing. A side holds the
        objective if it is alone there or, where the scenario says so, if it has more points there.
    - origin: Ours
      text: >-
        Reserves come on at the start of a turn, after any die, and may move in it. Held units may shoot and fight
        but not move. An attack on one of them frees all that are held with it.
    - origin: Ours
      text: A unit that moves to within 1″ of its side's exit leaves the table, unless it touches an enemy.
    - origin: Ours
      text: >-
        The scenario's last turn replaces the game's own length, and its score replaces the game's own count.
        An army that breaks or is wiped out still loses. Units in reserve or gone by an exit are not lost, and count for army morale.
chance:
  title: The chance deck
  keywords: [cards, card, deck, weather, events]
  rulings:
    - origin: Ours
      text: >-
        With `/battle options key:chance value:on`, I draw one of twelve cards as each turn starts, and it lasts for that turn.
        No card comes again until all are spent. A card may lengthen or shorten moves, shorten shots, halt a unit,
        or hurry or delay reserves. The dice pick the card, and any side or unit that it falls on.
    - origin: Ours
      text: With no positions I cannot measure, so you apply a card's moves and ranges yourselves.
campaigns:
  title: Campaign armies and places
  keywords: [carry over, recovery, honours, conquest, bye, tiebreak]
  rulings:
    - origin: Ours
      text: >-
        With `carry-over` on, a player's next battle opens with the army of their last. Survivors return at full strength.
        Each lost unit returns on a D6 of {recovers_on}+, with +{winners_bonus} for the winner, and is otherwise gone for good.
    - origin: Ours
      text: A GM may give a unit up to {most_honours} honours. They change no roll, unless you apply them yourselves.
    - origin: Ours
      text: With `conquest` on, a battle's place goes to the winner's faction, or to a winner who has none. A draw changes nothing.
    - origin: Ours
      text: >-
        Equal points are parted by the results between those who are level, then by fewer losses, and then by their
        opponents' points. A bye goes to the lowest placed of those who have had the fewest.
