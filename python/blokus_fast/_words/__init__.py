"""How games are put into words and into JSON, the same way for every interface."""
