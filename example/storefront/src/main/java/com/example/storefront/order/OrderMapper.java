package com.example.storefront.order;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;

@Mapper
public interface OrderMapper {
  Optional<Order> find(long id);

  List<Order> withStatus(Order.Status status);

  int close(long id, Order.Status status);
}
