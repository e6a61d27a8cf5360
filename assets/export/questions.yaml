# How the exports `vqa` and `chat` word their questions. {name} is a field or a label; the rest is text on the page.
named: What is the {name}?
keyed: What is given for "{key}"?
in_row: What is the {name} for "{row}"?
in_row_under: What is the {name} for "{row}" under "{heading}"?
whole_page: Transcribe the text on this page.
whole_document: Give the fields of this document as JSON.
