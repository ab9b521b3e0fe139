package com.example.storefront.order;

import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/orders")
public class OrderController {
  private final OrderService orders;

  public OrderController(OrderService orders) {
    this.orders = orders;
  }

  @GetMapping("/open")
  public List<Order> open() {
    return orders.open();
  }

  @GetMapping("/{id}")
  public Order show(@PathVariable long id) {
    return orders.find(id);
  }

  @PostMapping("/{id}/ship")
  public Order ship(@PathVariable long id) {
    orders.ship(id);
    return orders.find(id);
  }

  @PostMapping("/{id}/cancel")
  public Order cancel(@PathVariable long id) {
    orders.cancel(id);
    return orders.find(id);
  }
}
