create table stock (
  sku varchar(20) primary key,
  on_hand int not null,
  reserved int not null
);

create table orders (
  id bigint primary key,
  customer varchar(80) not null,
  status varchar(20) not null
);

create table order_line (
  order_id bigint references orders (id),
  sku varchar(20) references stock (sku),
  quantity int not null,
  primary key (order_id, sku)
);
