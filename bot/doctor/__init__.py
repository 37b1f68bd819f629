"""The checks of `chimein doctor`, but for those on Discord."""
