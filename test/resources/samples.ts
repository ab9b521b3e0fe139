const RESOURCES = 'src/main/resources';

/** A file of each kind, by path. */
export const SAMPLES: Record<string, string> = {
  [`${RESOURCES}/OrderMapper.xml`]: `<?xml version="1.0"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mybatis-3-mapper.dtd">
<mapper namespace="shop.OrderMapper">
  <resultMap id="order" extends="shop.Base.row">
    <result column="total_cents" typeHandler="shop.Money"/>
  </resultMap>
  <sql id="columns">id, total_cents</sql>
  <!-- <select id="old">select 1</select> -->
  <select id="find"
      resultMap="order">
    select <include refid="columns"/> from orders
    <where><if test="a > 1">total_cents &lt; #{most}</if>
      <![CDATA[ and id <> 0 ]]></where>
  </select>
</mapper>`,
  [`${RESOURCES}/application.yml`]: `# The web server
server:
  port: 8080
spring:
  application.name: @project.name@
  datasource:
    url: \${DB_URL:jdbc:h2:mem:shop}
app:
  defaults: &defaults
    retries: 3
  mail:
    <<: *defaults
    hosts:
      - name: first
---
spring.config.activate.on-profile: dev
server:
  port: 9090`,
  [`${RESOURCES}/application-prod.properties`]: `server.port=80
spring.datasource.url=jdbc:h2:\\
  mem:shop
spring.datasource.username=sa

# Again
server.address=0.0.0.0`,
  [`${RESOURCES}/messages_de.properties`]: `# Fehler
order.missing=Bestellung {0} fehlt. Bitte prüfen
order.late = Zu sp\\u00e4t`,
  [`${RESOURCES}/templates/orders/list.html`]: `<html th:replace="~{parts/layout :: page(~{::body})}">
<body>
  <!-- <p th:text="#{old}"></p> -->
  <h1 th:text="#{orders.title}">Orders</h1>
  <table th:fragment="rows(orders)">
    <tr><td>[[#{orders.count(\${size})}]]
  </table>
  <p th:insert="parts/footer"></p>
</body>
</html>`,
  'src/main/webapp/WEB-INF/jsp/cart.jsp': `<%@ include file="../head.jspf" %>
<%-- <fmt:message key="old"/> --%>
<spring:message code="cart.empty"/>`,
  [`${RESOURCES}/templates/mail.ftlh`]: `<#import "/parts/macros.ftlh" as parts>
<@spring.message "mail.greeting"/>`,
  [`${RESOURCES}/db/migration/V2__orders.sql`]: `-- The orders; at last
CREATE TABLE IF NOT EXISTS \`shop\`.\`orders\` (
  note varchar(9) default 'a;b'
);
CREATE UNIQUE INDEX uk_note ON orders (note);
insert into stock values ('it''s; C:\\', 'O\\'Hara');
insert into stock values ('x');
create function touch() returns trigger as $$ begin update orders set a = 1; end; $$`,
  [`${RESOURCES}/db/changelog/one.xml`]: `<databaseChangeLog xmlns="http://www.liquibase.org/xml/ns/dbchangelog">
  <changeSet id="1" author="shop">
    <createTable tableName="orders">
      <column name="code"><constraints uniqueConstraintName="uk_code"/></column>
    </createTable>
    <sql>
      delete from drafts</sql>
  </changeSet>
</databaseChangeLog>`,
  [`${RESOURCES}/db/changelog/two.yaml`]: `databaseChangeLog:
  - include:
      file: one.xml
  - changeSet:
      id: add-note
      changes:
        - addColumn:
            tableName: orders
            columns:
              - column: { name: note }`,
  [`${RESOURCES}/beans.xml`]: `<beans xmlns="http://www.springframework.org/schema/beans">
  <context:component-scan base-package="shop"/>
  <bean id="pool" name="source" class="shop.Pool" init-method="open" p:clock-ref="clock">
    <property name="size" value="\${pool.size:4}"/>
  </bean>
  <beans profile="dev"><bean class="shop.Stub" primary="true"/></beans>
</beans>`,
  'src/main/webapp/WEB-INF/web.xml': `<web-app>
  <servlet><servlet-name>export</servlet-name><servlet-class>shop.Export</servlet-class></servlet>
  <servlet-mapping>
    <servlet-name>export</servlet-name>
    <url-pattern> /export/* </url-pattern>
  </servlet-mapping>
</web-app>`,
  'app/src/main/res/layout-land/cart.xml': `<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android">
  <shop.ui.Badge tools:text="@string/preview"
    android:text="@string/cart.title"/>
  <include layout="@layout/toolbar"/>
</LinearLayout>`,
  'app/src/main/AndroidManifest.xml': `<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <application android:label="@string/app">
    <activity android:name=".ui.CartActivity" android:theme="@style/Shop.Dark"/>
  </application>
</manifest>`,
  'app/src/main/res/values-fr/strings.xml': `<resources>
  <string name="empty">"L'été"  n\\'a <b>pas</b> de <xliff:g id="n">%1$s</xliff:g> &amp; co</string>
  <plurals name="items"><item quantity="one">%d article</item></plurals>
  <string-array name="sizes"><item>@string/small</item></string-array>
  <style name="Shop.Dark"/>
</resources>`,
};
