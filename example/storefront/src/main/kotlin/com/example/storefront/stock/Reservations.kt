package com.example.storefront.stock

import com.example.storefront.order.OrderCancelled
import com.example.storefront.order.OrderShipped
import org.springframework.context.event.EventListener
import org.springframework.stereotype.Component

@Component
class Reservations(private val stock: StockMapper) {
    @EventListener
    fun onShipped(event: OrderShipped) {
        stock.take(event.orderId)
    }

    @EventListener
    fun onCancelled(event: OrderCancelled) {
        stock.release(event.orderId)
    }
}
