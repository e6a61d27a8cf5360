female: [Adina, Ahuva, Aliza, Alona, Anat, Avigail, Avital, Aviva, Ayala, Ayelet, Batya, Bracha, Carmit,
  Chana, Chaya, Dafna, Dalit, Devorah, Dorit, Efrat, Einat, Eliana, Esther, Galit, Gila, Hadas, Hadassah,
  Hila, Hodaya, Ilana, Inbal, Irit, Keren, Leah, Liat, Limor, Liora, Malka, Meital, Merav, Michal, Miriam,
  Naama, Nava, Neta, Noa, Nurit, Ofra, Orit, Orly, Osnat, Penina, Rachel, Rivka, Ronit, Sarit, Shira,
  Shoshana, Sigal, Talia, Tamar, Tehila, Tova, Vered, Yael]
male: [Aharon, Akiva, Alon, Amos, Aryeh, Asaf, Asher, Avi, Avner, Avraham, Barak, Baruch, Binyamin, Boaz,
  Chaim, Doron, Dov, Dror, Efraim, Ehud, Eitan, Elad, Eliezer, Eliyahu, Eran, Erez, Eyal, Ezra, Gad, Gideon,
  Gilad, Hillel, Idan, Ido, Ilan, Itai, Itamar, Matan, Meir, Menachem, Mordechai, Moshe, Nadav, Natan, Nir,
  Oded, Ofer, Oren, Reuven, Shimon, Shlomo, Shmuel, Tomer, Tzvi, Uri, Yaakov, Yair, Yaron, Yehuda, Yitzhak,
  Yoav, Yonatan, Yosef, Zeev]
family: [Abramov, Adler, Almog, Aloni, Amar, Amsalem, Ashkenazi, Avraham, Azoulay, Barkat, Ben-Ami,
  Ben-David, Ben-Haim, Berkovich, Biton, Carmi, Cohen, Dahan, Dayan, Edri, Elbaz, Eshel, Feldman, Friedman,
  Gabay, Golan, Goldberg, Goren, Hadad, Halevi, Harel, Hazan, Kaplan, Katz, Klein, Lavi, Levi, Levin,
  Maimon, Malka, Mizrahi, Naor, Ohana, Ohayon, Ovadia, Peled, Peretz, Regev, Rosen, Rubin, Sasson, Segal,
  Shachar, Shalev, Shapira, Sharabi, Shemesh, Stern, Vaknin, Weiss, Yadin, Zohar]
