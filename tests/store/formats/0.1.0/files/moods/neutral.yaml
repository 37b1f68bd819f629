# An ordinary day: a regular who speaks up once or twice in a busy hour.
energy: 0.7
sociability: 0.7
impulsiveness: 0.7
voice: You feel relaxed and easy-going.
delivery:
  typing_speed: 14
  max_bubbles: 2
  reply_delay: 0s
  length: medium
  typo_chance: 0.02
