# Plain numbers from 0 to 100.
min: 0
max: 100
pass_mark: 50
