faker: pt_PT
family_names: 2
