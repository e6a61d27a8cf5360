# All of this is optional: without it, a label is the field's path without its indexes.
language: en

labels:  # field -> label; * stands for a list index
  number: delivery_number
  items.*.description: product

static:  # text of the template -> label
  "Number:": delivery_number_key
  "Date:": date_key

links:  # key, value
  - ["Number:", number]
  - ["Date:", date]
  - [items.*.description, items.*.quantity]

marks:
  - kind: stamp
    image: stamp.png
    width_mm: 42
    near: received_by  # without `near`, the region is measured from the page's top left corner
    region_mm: [55, -5, 100, 20]  # where its centre may fall: left, top, right, bottom
