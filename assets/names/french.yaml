faker: fr_FR
