package com.example.storefront.order;

public record Order(long id, String customer, Status status) {
  public enum Status { OPEN, SHIPPED, CANCELLED }
}
