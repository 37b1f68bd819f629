"""The checks of `chimein doctor`, except the Discord ones, which are in cogs/doctor."""
