"""What the speed benchmarks share: the real `chimein run` and a bare discord.py client, on a stand-in for Discord."""
