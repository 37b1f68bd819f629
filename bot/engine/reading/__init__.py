"""What can be read from the words of a message without a model."""
