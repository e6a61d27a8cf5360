faker: it_IT
