# Symbol fonts put their signs on the codes of letters. mammoth's table gives the Unicode character of each.

# Where Unicode has two characters for one sign: the one that people type and that most fonts have.
usual:
  "\U0001F5F9": "☑"
  "\U0001F5F7": "☒"
  "\U0001F5F5": "☒"
  "\U0001F5F6": "✗"
  "\U0001F5F4": "✗"
  "\U0001F5F8": "✓"
  "\U0001F78F": "□"
  "\U0001F790": "□"
  "\U0001F57F": "☎"
  "\U0001F582": "✉"
  "\U0001F589": "✎"
  "\U0001F850": "←"
  "\U0001F852": "→"
  "\U0001F868": "←"
  "\U0001F86A": "→"
  "\U0001F869": "↑"
  "\U0001F86B": "↓"
  "\U0001F87A": "➔"
  "\u2B9A": "➢"
  "\u26AB": "●"
  "\u2B27": "⧫"

# Zapf Dingbats lies in Unicode in its own order, but for the signs that Unicode had already.
zapf:
  runs: {33: 9985, 161: 10081, 172: 9312, 182: 10102}  # a run's first code: the code point of its first character
  others:
    {37: "☎", 42: "☛", 43: "☞", 72: "★", 108: "●", 110: "■", 115: "▲", 116: "▼", 117: "◆",
     119: "◗", 168: "♣", 169: "♦", 170: "♥", 171: "♠", 213: "→", 214: "↔", 215: "↕"}

# LibreOffice draws all symbol fonts with OpenSymbol, and its PDFs do not say which was meant. Word's bullets:
bullets: {183: "•", 167: "▪", 216: "➢", 252: "✓"}
