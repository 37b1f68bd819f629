"""What an admin can see of a running bot: /stats, metrics and health."""
