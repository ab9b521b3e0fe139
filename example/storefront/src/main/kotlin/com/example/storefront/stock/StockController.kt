package com.example.storefront.stock

import org.springframework.web.bind.annotation.GetMapping
import org.springframework.web.bind.annotation.PathVariable
import org.springframework.web.bind.annotation.RestController

@RestController
class StockController(private val stock: StockMapper) {
    @GetMapping("/stock/{sku}")
    fun available(@PathVariable sku: String): Map<String, Int> {
        return mapOf("available" to (stock.available(sku) ?: 0))
    }
}
