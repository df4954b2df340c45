"""From the acts of an Actaée fight to its findings."""
