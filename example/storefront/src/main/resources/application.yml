server:
  address: 127.0.0.1
  servlet:
    context-path: /shop

mybatis:
  mapper-locations: classpath:mappers/*.xml
