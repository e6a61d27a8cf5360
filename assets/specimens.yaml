# What specimen sheets are made of. See docs/reader.md.

# Fonts of the `fonts` and `specimens` groups in debian-packages.txt. None draws lower case as small capitals.
fonts: [
  Accanthis ADF Std, Allerta, Anonymous Pro, Arapey, Averia Sans GWF, B612, Baskervald ADF Std, Berenis ADF Pro,
  C059, Cabin, Caladea, Cantarell, Cardo, Carlito, Charis SIL, Clear Sans, Clear Sans Light, Comfortaa,
  Comic Neue, Courier Prime, DejaVu Sans, DejaVu Sans Mono, DejaVu Serif, Dosis, EB Garamond,
  Fantasque Sans Mono, Gillius ADF, Go, Go Mono, Ikarius ADF Std, Inconsolata, Inter, Inter Display, Junction,
  Jura, Karla, Lato, Lato Light, League Spartan, Liberation Mono, Liberation Sans, Liberation Sans Narrow,
  Liberation Serif, Linux Biolinum O, Linux Libertine O, Manrope, Nimbus Mono PS, Nimbus Roman, Nimbus Sans,
  Noto Sans, Noto Serif, Old Standard TT, Open Sans, Open Sans Condensed, Open Sans Light, Oxygen-Sans, P052,
  PT Mono, PT Sans, PT Sans Narrow, PT Serif, Play, Quattrocento, Quicksand, Quicksand Medium, Roboto,
  Roboto Condensed, Roboto Light, Roboto Slab, Romande ADF Std, Sora, Switzera ADF, Tribun ADF Std, Tuffy,
  URW Bookman, URW Gothic, Universalis ADF Std, Verana Sans, Vollkorn, Yanone Kaffeesatz, mononoki,
]
# Half of all cells take one of these, which stand for the fonts that offices use most.
common_fonts: [
  Carlito, Liberation Sans, Liberation Serif, Nimbus Sans, Open Sans, Open Sans Light, Lato, Roboto, Inter,
  DejaVu Sans, Noto Sans, URW Gothic, Caladea, Charis SIL, Manrope, Sora, PT Sans,
]

# Faker's providers, with weights. A locale that lacks one goes without it.
providers: {
  word: 22, sentence: 4, name: 5, last_name: 3, company: 4, job: 4, catch_phrase: 3, bs: 3, city: 3, country: 1,
  street_address: 4, postcode: 1, phone_number: 3, email: 2, company_email: 1, url: 1, domain_name: 1,
  color_name: 1, iban: 0.5, license_plate: 0.5, month_name: 1, currency_name: 0.5,
}

# In these, 9 is a digit, 1 a digit from 1, A a capital, a a small letter and ? any character below.
patterns: [
  "1", "19", "199", "1999", "19999", "999999", "99999999", "1.99", "19.99", "199.99", "1999.99", "19999.99",
  "1,999.99", "19,999.99", "19,99", "199,99", "1.999,99", "1 999,99", "19.9", "199.9", "$19.99", "$199.99",
  "$1,999.99", "$ 1999.99", "£19.99", "£1,999.99", "€199.99", "199,99 €", "-19.99", "(199.99)", "19%", "1.9 %",
  "(19.99%)", "#999999", "#19", "99/99/1999", "99.99.1999", "1999-99-99", "19:99", "+19 (9) 999 9999",
  "(199)999-9999", "AA-9999", "A9A 9AA", "AAA", "AA99999", "Aa9-9a", "A.A.", "Aaa.", "aaaa", "Aaaaa", "AAAAA", "19aa",
  "1x", "&", "-", "/", "|", "–", "•", "????", "??", "A?a?9",
]
characters: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!\"#$%&'()*+,-./:;=?@[]_€£§°®äöüßÄÖÜáéíóúñàèçêôÉ"
# A phrase now and then stands in the place of the star.
frames: ["*:", "*:", "*:", "*,", "*,", "*.", "*.", "(*)", "*;", "*!", "*?", "\"*\"", "*'s", "* #", "*/", "*-", "[*]"]
