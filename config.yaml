# chimein
