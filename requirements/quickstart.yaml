# Two schools and 20 pages, each also photographed. Every key is described in docs/transcripts.md.
seed: 1

transcripts:
  schools:
    - {template: harrowgate, students: 10}  # English, US Letter, two tables on one page
    - {template: valdelaguna, students: 5}  # Spanish, A4, two pages with a table each
  genders:
    female: {share: 0.5}
    male: {share: 0.5}
  languages:  # no group states a mean or a deviation, so all have the same grades
    en:
      origins: {english: {share: 0.7}, spanish: {share: 0.2}, indian: {share: 0.1}}
    es:
      origins: {spanish: {share: 0.8}, portuguese: {share: 0.1}, french: {share: 0.1}}
