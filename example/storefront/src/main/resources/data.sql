insert into stock values ('KETTLE', 12, 2), ('TEAPOT', 5, 2);

insert into orders values (41, 'C-1007', 'OPEN'), (42, 'C-1012', 'OPEN');

insert into order_line values (41, 'KETTLE', 1), (42, 'KETTLE', 1), (42, 'TEAPOT', 2);
