package com.example.storefront.stock

import org.apache.ibatis.annotations.Mapper

@Mapper
interface StockMapper {
    fun available(sku: String): Int?

    fun take(orderId: Long)

    fun release(orderId: Long)
}
