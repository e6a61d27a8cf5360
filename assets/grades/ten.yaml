# Plain numbers from 0 to 10.
min: 0
max: 10
pass_mark: 5
