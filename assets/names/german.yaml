# Faker's given names for this locale lean old or rare for students, so it supplies only the family names.
faker: de_DE
female: [Alina, Amelie, Anja, Anna, Annika, Antonia, Carolin, Charlotte, Christina, Clara, Elisa, Emilia,
  Emma, Franziska, Frieda, Greta, Hanna, Helene, Ida, Isabell, Jana, Janina, Johanna, Josefine, Jule, Julia,
  Katharina, Katrin, Lara, Laura, Lea, Lena, Leonie, Lina, Lisa, Lotte, Luisa, Magdalena, Maike, Maja,
  Mareike, Marie, Marlene, Mathilda, Melanie, Merle, Mia, Nadine, Nele, Nina, Paula, Pauline, Ronja, Sabine,
  Saskia, Sophie, Stefanie, Svenja, Theresa, Ulrike, Vanessa, Verena, Wiebke]
male: [Alexander, Andreas, Anton, Bastian, Ben, Benedikt, Christian, Christoph, Daniel, Dominik, Elias,
  Emil, Erik, Fabian, Felix, Finn, Florian, Franz, Friedrich, Georg, Hannes, Hendrik, Jakob, Jan, Jannik,
  Jens, Johannes, Jonas, Julian, Julius, Jörg, Karl, Konstantin, Lars, Lennart, Leon, Linus, Lorenz, Ludwig,
  Lukas, Malte, Markus, Matthias, Maximilian, Moritz, Niklas, Nils, Oskar, Paul, Philipp, Sebastian, Simon,
  Stefan, Sven, Theo, Thomas, Till, Tim, Tobias, Torben, Valentin, Vincent]
