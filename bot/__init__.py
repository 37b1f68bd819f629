"""Everything in chimein that is not Discord itself."""
