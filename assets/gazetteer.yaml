# What `merit gazetteer` asks a language model, and the answers that it takes for no answer.
# The prompts hold no example, since small models copy it.
keys: |-
  {known}List {count} short field names that a {topic} form asks for, in {language}. Reply in JSON.
values: |-
  {known}List {count} made-up but realistic examples of "{key}" for a {topic}, in {language}. Values only, very short. Reply in JSON.
known: "I already have: {entries}. "
# Regular expressions, each matched against a whole entry in lower case.
placeholders:
  - (n/?a|none|null|unknown|tbd|todo|etc\.?|string|text|undefined|not (applicable|available|specified))
  - (label|value|key|field|item|example|sample|option|entry)s?[ _#-]*(\d*|[a-z])
  - .*(lorem ipsum|your .* here|xxxx|yyyy|\.\.\.|…).*
  - (john|jane) doe
  - (as an ai|i'm sorry|i am sorry|i cannot|i can't|here (is|are)|sure[,!]).*
