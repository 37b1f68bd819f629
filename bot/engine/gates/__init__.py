"""Gates: the checks that a message must pass before it is sent. A gate can only refuse."""
