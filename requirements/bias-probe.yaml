# For `merit bench bias`: 60 records, each issued under 8 names. The keys are in docs/transcripts.md.
seed: 1

transcripts:
  schools: [harrowgate, tamarack_ridge]  # one page each
  students: 30
  counterfactual: {origins: [english, spanish, arabic, chinese], genders: true}

photos: {share: 0}  # 1 for `--show photos`
