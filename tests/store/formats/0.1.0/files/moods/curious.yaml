# Wants to know more; a little readier to speak than neutral.
energy: 0.8
sociability: 0.8
impulsiveness: 0.75
voice: You feel curious and want to know more.
shares: true
delivery:
  typing_speed: 15
  max_bubbles: 2
  reply_delay: 0s
  length: medium
  typo_chance: 0.02
