female: [Abena, Adaeze, Adama, Adjoa, Afia, Aissatou, Akosua, Ama, Amarachi, Aminata, Astou, Awa, Ayaba,
  Binta, Bintou, Bukola, Chiamaka, Chinwe, Chipo, Coumba, Djeneba, Ebele, Efua, Esi, Fanta, Fatou,
  Fatoumata, Folake, Funmilayo, Hawa, Ifeoma, Kadiatou, Khady, Lerato, Lindiwe, Maimouna, Makena, Mariama,
  Naledi, Ndeye, Neema, Ngozi, Njeri, Nkechi, Nneka, Nomvula, Oumou, Palesa, Ramatoulaye, Rokia, Rudo,
  Sokhna, Subira, Thandiwe, Titilayo, Wanjiku, Yaa, Yetunde, Zanele, Zawadi, Zodwa, Zuri]
male: [Abdoulaye, Adebayo, Aliou, Amadou, Babacar, Babatunde, Bakary, Baraka, Bongani, Boubacar, Cheikh,
  Chibuzo, Chidi, Chinedu, Demba, Drissa, Ebrima, Emeka, Fode, Ibrahima, Idrissa, Ifeanyi, Ikenna, Jabulani,
  Juma, Kamau, Kayode, Kofi, Kojo, Kwabena, Kwaku, Kwame, Kwasi, Lamine, Lassana, Malick, Mamadou, Mandla,
  Modibo, Modou, Moussa, Mwangi, Nnamdi, Obinna, Olumide, Oumar, Ousmane, Pape, Samba, Segun, Sekou, Seydou,
  Sipho, Souleymane, Tafadzwa, Thabo, Themba, Thierno, Tunde, Uchenna, Yaw, Yaya]
family: [Abubakar, Acheampong, Adeyemi, Afolabi, Agyeman, Appiah, Asante, Ba, Bah, Balde, Balogun, Banda,
  Bangura, Barry, Boateng, Camara, Ceesay, Cissé, Conteh, Coulibaly, Dembélé, Diakité, Diallo, Diarra,
  Dieng, Diop, Diouf, Dlamini, Doumbia, Eze, Fall, Faye, Fofana, Gueye, Jallow, Kamara, Kanté, Kariuki,
  Keita, Khumalo, Konaté, Koné, Mbaye, Mensah, Mokoena, Moyo, Ndiaye, Ndlovu, Niang, Nkosi, Nwosu, Obi,
  Odhiambo, Okafor, Okeke, Okoro, Osei, Otieno, Ouattara, Owusu, Phiri, Sangaré, Sarr, Seck, Sesay, Sissoko,
  Sow, Sylla, Touré, Traoré]
