# Cells that mean yes or no, in lower case: what people type, and what spreadsheets write in their languages.
words:
  "yes": ["true", "yes", "on", ja, wahr, oui, vrai, sí, si, sì, sim, verdadero, verdadeiro, vero, waar, tak, prawda,
    ano, áno, pravda, da, taip, tiesa, jā, jah, kyllä, tosi, sant, sand, sann, igen, igaz, evet, doğru, ναι, да, так,
    истина, כן, نعم, हाँ, हां, 是, はい, 예, 네]
  "no": ["false", "no", "off", nein, falsch, non, faux, não, nao, falso, nee, onwaar, nie, fałsz, ne, nepravda,
    netiesa, nē, ei, epätosi, nej, nei, falskt, falsk, usann, nu, nem, hamis, hayır, hayir, yanlış, όχι, нет, не, ні,
    ложь, לא, لا, नहीं, 否, いいえ, 아니요, 아니오]
# These are also initials, grades and placeholders, so they count only in a column of their like.
signs:
  "yes": ["y", j, s, o, t, v, w, x, "+", ✓, ✔, ☑, ☒]
  "no": ["n", f, "-", –, —, ☐]
# F is a grade or a sex unless one of these stands in its column.
opposites_of_f: [t, v, w]
