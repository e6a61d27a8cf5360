# What specimen sheets are made of. See docs/reader.md.

# Fonts of the `fonts`, `specimens` and `reader` groups in debian-packages.txt.
fonts:
  office: [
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
  # These stand for the fonts that offices use most.
  common: [
    Carlito, Liberation Sans, Liberation Serif, Nimbus Sans, Open Sans, Open Sans Light, Lato, Roboto, Inter,
    DejaVu Sans, Noto Sans, URW Gothic, Caladea, Charis SIL, Manrope, Sora, PT Sans,
  ]
  display: [
    Bebas Neue, BetecknaGS, CMU Bright, CMU Concrete, CMU Sans Serif, CMU Serif, Dustismo, Lato Black, Lato Thin,
    Libris ADF Std, Lobster Two, Roadgeek 2014 Series B, Roadgeek 2014 Series C, Roadgeek 2014 Series E,
    Roboto Black, Roboto Thin, Routed Gothic, Routed Gothic Wide, Tiresias Infofont, Z003, Inter Light,
    Open Sans Extrabold, DejaVu Sans Condensed, Nimbus Sans Narrow, VL PGothic, IPAPGothic, Andika, osifont,
  ]
  classic: [
    Nimbus Sans, Nimbus Sans, Liberation Sans, Liberation Sans, Nimbus Roman, Nimbus Roman, Liberation Serif, C059, P052,
    URW Bookman, URW Gothic, Nimbus Sans Narrow, Universalis ADF Std, Linux Biolinum O, CMU Concrete, Routed Gothic,
  ]
  typewriter: [
    Nimbus Mono PS, Nimbus Mono PS, Courier Prime, Courier Prime, FreeMono, Liberation Mono, Tlwg Typist,
    CMU Typewriter Text, CMU Typewriter Text Variable Width, Latin Modern Mono Light, Go Mono, PT Mono, OCR B,
    Noto Mono, DejaVu Sans Mono, IPAMincho, IPAGothic,
  ]
  till: [
    IPAGothic, IPAGothic, IPAMincho, AR PL UMing CN, Ume Gothic, Ume Gothic C4, Ume Gothic S4, Ume Gothic O5, Ume Mincho,
    VL Gothic, Konatu Tohaba, MotoyaLMaru, Unifont, DotGothic16, DotGothic16, Terminus (TTF),
    League Mono Condensed, League Mono Narrow, Latin Modern Mono Light Cond, Inconsolata, Noto Mono, Hack, Agave,
    DejaVu Sans Mono, Anonymous Pro, PT Mono, IBM 3270, OCR B, OCRA, Glass TTY VT220, Hermit, monofur,
  ]
  dots: [
    Px IBM CGAthin-2y, Px IBM ISO8, Px IBM ISO9, Px IBM PS2thin1, Px IBM PS2thin2, Px IBM PS2thin3, Px IBM PS2thin4,
    Px IBM VGA8, Px IBM MDA, Px IBM 3270pc, Px Kaypro2k-2y, Px ToshibaLCD 8x16, Px VTech BIOS-2y, Px Wyse700b-2y,
    Px CompaqThin 8x16, Px CompaqThin 8x14, Px ATI SmallW 6x8, Px Verite 8x16, Px IBM Conv-2y,
  ]
  lettering: [
    Because We Build, Because We Connect, Because We Create, Because We Learn, Because We Mentor, Because We Organize,
    Breip, Comic Neue, Compagnon, Dancing Script, Delphine, DkgHandwriting, Domestic Manners, El Abogado Loco, Humor Sans,
    Kaushan Script, Kristi, Nanum Brush Script, Nanum Pen Script, Purisa, Rufscript, SetoFont, Steve, Tomson Talks, kiloji - P,
  ]
# Google Fonts that Debian lacks. `python -m merit.content.specimens.web_fonts` installs them, from Fontsource's packages.
web_fonts:
  web: [  # as on the web, and on invoices that come from there
    Abel, Anton, Archivo, Archivo Narrow, Arvo, Asap, Barlow, Barlow Condensed, Bitter, Catamaran, Crimson Text,
    Didact Gothic, DM Sans, Exo 2, Fira Sans, Gelasio, Heebo, Hind, IBM Plex Sans, IBM Plex Serif, Josefin Sans, Jost,
    League Gothic, Lexend, Libre Baskerville, Libre Franklin, Lora, Merriweather, Montserrat, Mulish, News Cycle,
    Nunito, Nunito Sans, Oswald, Overpass, Pathway Gothic One, Playfair Display, Poppins, Questrial, Raleway, Rubik,
    Saira, Saira Condensed, Sen, Source Sans 3, Source Serif 4, Titillium Web, Ubuntu, Urbanist, Work Sans,
  ]
  machines: [  # of one width, worn or of dots
    Bitcount Single, Cutive Mono, Doto, Fragment Mono, Handjet, IBM Plex Mono, Iosevka, Kosugi, Lekton, M Plus 1 Code,
    Nanum Gothic Coding, Oxygen Mono, Share Tech Mono, Sometype Mono, Special Elite, Syne Mono, Ubuntu Mono, VT323,
    Xanh Mono,
  ]
  pens: [  # handwriting in separate letters
    Amatic SC, Annie Use Your Telescope, Architects Daughter, Bad Script, Caveat, Caveat Brush, Chilanka, Coming Soon,
    Covered By Your Grace, Crafty Girls, Dekko, Delicious Handrawn, East Sea Dokdo, Edu NSW ACT Foundation,
    Edu QLD Beginner, Finger Paint, Fuzzy Bubbles, Gaegu, Gamja Flower, Give You Glory, Gloria Hallelujah, Gochi Hand,
    Grape Nuts, Gveret Levin, Hachi Maru Pop, Handlee, Hi Melody, Indie Flower, Just Another Hand,
    Just Me Again Down Here, Kalam, Kavivanar, Liu Jian Mao Cao, Long Cang, Loved By The King, Ma Shan Zheng, Mali,
    Mansalva, Mynerve, Neucha, Nothing You Could Do, Over The Rainbow, Pangolin, Patrick Hand, Permanent Marker,
    Playpen Sans, Poor Story, Reenie Beanie, Rock Salt, Schoolbell, Sedgwick Ave, Shadows Into Light, Shantell Sans,
    Short Stack, Slackside One, Solitreo, Square Peg, Sue Ellen Francisco, Sunshiney, Swanky And Moo Moo,
    The Girl Next Door, Waiting For The Sunrise, Walter Turncoat, Yomogi, Zen Kurenaido, Zeyada, Zhi Mang Xing,
  ]
  script: [  # joined handwriting
    Allison, Allura, Beth Ellen, Bilbo, Birthstone, Borel, Calligraffitti, Caramel, Cedarville Cursive, Damion,
    Dawning Of A New Day, Grechen Fuemen, Homemade Apple, Hurricane, La Belle Aurore, Licorice, Marck Script, Meddon,
    Meow Script, Mr Bedfort, Mr DE Haviland, Ms Madi, Oooh Baby, Parisienne, Playwrite BR, Playwrite CA, Playwrite CZ,
    Playwrite ES, Playwrite FR Trad, Playwrite IT Trad, Playwrite NL, Playwrite PL, Playwrite US Trad, Sacramento,
    Satisfy, Seaweed Script, Send Flowers, Vibur, Vujahday Script, Whisper, Windsong, Yellowtail, Zeyada,
  ]
fontsource: 5.3.0
# They draw small letters as capitals, so their text is in capitals.
capitals_only: [
  Bebas Neue, Because We Build, Because We Connect, Because We Create, Because We Learn, Because We Mentor,
  Because We Organize, Humor Sans, Tomson Talks, Amatic SC, Permanent Marker, Rock Salt, Walter Turncoat,
]

# What a sheet looks like. A list of three is the least, the likeliest and the most; other shares are of cells.
# `fonts` and `inks` are weights; the inks are dark, grey, dark on a tint, light on dark, and black on a strong colour.
# `scales` are widths of letters, in per cent. `numbers` and `capitals` are shares of phrases.
# `patterns` are drawn as often as all those further down.
styles:
  office: &office
    fonts: {office: 1, common: 1}
    size_pt: [7, 9, 15]
    leading: [1.2, 1.25, 2]
    large: 0.1  # the share of rows
    filled: 0.88  # of the page's height; the rest is for lines that wrap
    bold: 0.25
    italic: 0.14
    underlined: 0.04
    scales: [100]
    inks: [46, 24, 15, 11, 4]
    numbers: 0.27
    capitals: 0.18
  display:
    <<: *office
    fonts: {display: 2, office: 1, common: 1}
    large: 0.2
    scales: [100, 100, 100, 100, 75, 88, 115]
    inks: [28, 33, 15, 17, 7]
    capitals: 0.3
    plain: true  # without accents, which some of the fonts lack
  typed: &typed
    <<: *office
    fonts: {typewriter: 1, classic: 1.1}
    size_pt: [6.5, 10.5, 13]
    leading: [1.1, 1.15, 2]
    large: 0.04
    filled: 0.79
    italic: 0.07
    underlined: 0.12
    scales: [100, 100, 100, 100, 100, 85, 115]
    inks: [96, 0, 3, 1, 0]
    numbers: 0.22
    capitals: 0.36
    plain: true
  till: &till
    <<: *typed
    fonts: {till: 4, dots: 1.5, classic: 1}
    size_pt: [9, 11, 15]
    italic: 0.02
    underlined: 0.02
    bold: 0.15
    scales: [100, 100, 100, 100, 100, 85, 85, 70, 55, 130, 190]
    numbers: 0.45
    capitals: 0.5
    stock: thermal
  web:
    <<: *office
    fonts: {web: 1}
    size_pt: [6.5, 8.5, 15]
    filled: 0.82
    italic: 0.2
    inks: [36, 28, 14, 12, 10]
    numbers: 0.36
    patterns: ["#999999", "#99999", "#A99", "$ 19.99", "$19.99", "199.99", "19.99", "19999", "+19999999999"]
    plain: true
  machines:
    <<: *till
    fonts: {machines: 3, till: 1}
  lettering: &lettering
    <<: *typed
    fonts: {lettering: 1}
    size_pt: [11, 14, 22]
    leading: [1.6, 1.7, 2.2]
    bold: 0.05
    italic: 0.25
    scales: [100, 100, 80, 120, 140]
    capitals: 0.45
    patterns: &jotted [
      "1/1/99", "1/19/99", "19/1/99", "19/19/99", "99/99/1999", "1/19", "1-19-99", "19.1.99", "1/1", "19%", "1%", "199%", "$199",
      "199", "1999", "19,999", "#19", "199-9999", "AA", "AAA", "A.A.", "A/A", "AAAA", "AAAAAA",
    ]
  pens:
    <<: *lettering
    fonts: {pens: 1}
    size_pt: [10, 13, 19]
    leading: [1.35, 1.5, 2]
    filled: 0.74
    scales: [100, 100, 100, 80, 120, 145]
    capitals: 0.6
  script:
    <<: *lettering
    fonts: {script: 1}
    size_pt: [12, 15, 21]
    italic: 0.12
    scales: [100, 100, 115, 135]
    numbers: 0.12
    capitals: 0
  hand:
    <<: *typed
    fonts: {common: 1}
    size_pt: [13, 16, 20]
    leading: [1.25, 1.4, 1.8]
    large: 0
    filled: 0.9
    underlined: 0
    scales: [100]
    inks: [1, 0, 0, 0, 0]
    numbers: 0.3
    capitals: 0.1
    patterns: *jotted
    writing: hand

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
  "0.00", "0.99", "1.00", "19.00", "19.90", "1.90", "-0.09", "0", "100", "1,000", "190,000", ".99", "1.999", "1%", "(1%)", "(1)", "1.",
  "1)", "(a)", "A.", "A", "X", "x", ":", ":", ":", "*", "***", "#", "@", "=", "+", "$", "%", "1/19/99", "19/1/99", "99-99-99", "19:99:99",
  "1:99 AM", "09-9999 9999", "199-999-9999", "999999-A", "(9999999-A)", "000999999999", "9999999999999", "AA0009999", "AA199.99",
  "A/A", "A-1", "A19/1", "199aa", "1AA", "1/1", "1 x 1.99", "@1.99", "<1", ">19", "±1%", "19°", "A&A", "AAA.", "(AA)", "Aaa:19",
  "**", "*****", "*Aaaaa", "Aaaaa*", "**AAAA**", "Aaaa(AA)", "A/Aaaaa", "AAA/AA", "Aaa/aaa", "#199999", "#A9999", "AA#19", "(@", "@19%",
  "[1]", "19*1", "AA=1.99%", "19,", "1A,", "AA19/19,", "-AAAAA-", "--", "~", ": 19.99", ": AA999", "$ 19.99", "1-199", "9.99 A", "Aa.:",
]
characters: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!\"#$%&'()*+,-./:;=?@[]_<>€£§°®äöüßÄÖÜáéíóúñàèçêôÉ"
# A phrase now and then stands in the place of the star.
frames: ["*:", "*:", "*:", "*,", "*,", "*.", "*.", "(*)", "*;", "*!", "*?", "\"*\"", "*'s", "* #", "*/", "*-", "[*]",
  "*:", "* :", "*,", "*.", "*(s)", "*#"]
