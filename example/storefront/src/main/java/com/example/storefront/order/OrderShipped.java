package com.example.storefront.order;

public record OrderShipped(long orderId) {}
