# 1,000 invoices in five languages. Every key is described in docs/invoices.md.
seed: 1

invoices:
  layouts: 1000  # each is one issuer
  invoices: 1    # for each; more repeat its name, address and account, which raises Self-BLEU
  mix: post      # or wide
  languages: [en, es, de, fr, lt]
