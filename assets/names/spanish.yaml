# Faker's given names for this locale lean old or rare for students, so it supplies only the family names.
faker: es_ES
family_names: 2
female: [Adriana, Ainhoa, Aitana, Alba, Alejandra, Alicia, Almudena, Amaia, Ana, Andrea, Ariadna, Beatriz,
  Belén, Blanca, Candela, Carla, Carlota, Carmen, Carolina, Celia, Clara, Claudia, Cristina, Daniela, Elena,
  Elsa, Esther, Eva, Inés, Irene, Isabel, Jimena, Julia, Laura, Leire, Lidia, Lola, Lorena, Lucía, Macarena,
  Manuela, Mar, Marina, Marta, Martina, María, María José, Miriam, Natalia, Nerea, Noelia, Nuria, Olivia,
  Paloma, Patricia, Paula, Pilar, Raquel, Rocío, Sara, Silvia, Sofía, Teresa, Valeria, Victoria, Ángela]
male: [Adrián, Aitor, Alberto, Alejandro, Alfonso, Alonso, Andrés, Antonio, Arturo, Borja, Bruno, Carlos,
  César, Daniel, Darío, David, Diego, Eduardo, Emilio, Enrique, Felipe, Fernando, Francisco, Gabriel,
  Gonzalo, Guillermo, Hugo, Héctor, Ignacio, Iker, Ismael, Iván, Jaime, Javier, Jesús, Joaquín, Jorge,
  José Luis, Juan, Juan Carlos, Julián, Lucas, Luis, Manuel, Marcos, Mario, Martín, Mateo, Miguel,
  Miguel Ángel, Nicolás, Pablo, Pedro, Rafael, Ramón, Raúl, Rodrigo, Rubén, Samuel, Santiago, Sergio, Tomás,
  Víctor, Álvaro, Ángel, Óscar]
