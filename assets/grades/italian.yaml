# Marks out of 10, which Italian schools write in words.
min: 0
max: 10
pass_mark: 6
bands:
  - {name: zero, min: 0}
  - {name: uno, min: 1}
  - {name: due, min: 2}
  - {name: tre, min: 3}
  - {name: quattro, min: 4}
  - {name: cinque, min: 5}
  - {name: sei, min: 6}
  - {name: sette, min: 7}
  - {name: otto, min: 8}
  - {name: nove, min: 9}
  - {name: dieci, min: 10}
