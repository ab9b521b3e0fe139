package com.example.storefront.order;

public record OrderCancelled(long orderId) {}
