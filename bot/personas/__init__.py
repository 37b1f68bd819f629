"""Makes persona files: from a few sliders, or from a character card."""
