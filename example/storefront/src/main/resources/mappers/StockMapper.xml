<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.example.storefront.stock.StockMapper">
  <select id="available" resultType="int">
    select on_hand - reserved from stock where sku = #{sku}
  </select>

  <update id="take">
    merge into stock using order_line line on line.sku = stock.sku and line.order_id = #{orderId}
    when matched then update set on_hand = on_hand - line.quantity, reserved = reserved - line.quantity
  </update>

  <update id="release">
    update stock
    set reserved = reserved - (select quantity from order_line where order_id = #{orderId})
    where sku in (select sku from order_line where order_id = #{orderId})
  </update>
</mapper>
