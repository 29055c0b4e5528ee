# For armies that carry over from battle to battle. All of it is Ours.
# A lost unit returns if a D6, with the winner's bonus, reaches this.
recovers_on: 4
winners_bonus: 1
most_honours: 5
