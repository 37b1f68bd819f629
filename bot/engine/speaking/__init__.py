"""The steps from a proposal passing the gates to its message being sent."""
