faker: en_IN
