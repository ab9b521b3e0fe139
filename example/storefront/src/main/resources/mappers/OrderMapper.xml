<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.example.storefront.order.OrderMapper">
  <sql id="columns">id, customer, status</sql>

  <select id="find" resultType="com.example.storefront.order.Order">
    select <include refid="columns"/> from orders where id = #{id}
  </select>

  <select id="withStatus" resultType="com.example.storefront.order.Order">
    select <include refid="columns"/> from orders where status = #{status} order by id
  </select>

  <update id="close">
    update orders set status = #{status} where id = #{id} and status = 'OPEN'
  </update>
</mapper>
