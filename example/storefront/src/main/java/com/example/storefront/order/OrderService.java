package com.example.storefront.order;

import java.util.List;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.server.ResponseStatusException;

@Service
public class OrderService {
  private final OrderMapper orders;
  private final ApplicationEventPublisher events;

  public OrderService(OrderMapper orders, ApplicationEventPublisher events) {
    this.orders = orders;
    this.events = events;
  }

  public List<Order> open() {
    return orders.withStatus(Order.Status.OPEN);
  }

  public Order find(long id) {
    return orders.find(id).orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
  }

  @Transactional
  public void ship(long id) {
    close(id, Order.Status.SHIPPED);
    events.publishEvent(new OrderShipped(id));
  }

  @Transactional
  public void cancel(long id) {
    close(id, Order.Status.CANCELLED);
    events.publishEvent(new OrderCancelled(id));
  }

  private void close(long id, Order.Status status) {
    if (orders.close(id, status) == 0) {
      throw new ResponseStatusException(HttpStatus.CONFLICT, "No open order has this number");
    }
  }
}
