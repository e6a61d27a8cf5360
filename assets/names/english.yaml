faker: en_US
