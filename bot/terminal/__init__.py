"""`chimein chat`: a room in the terminal, on the same engine and model as Discord."""
