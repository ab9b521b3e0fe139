server:
  address: 127.0.0.1
  port: 0
  servlet.context-path: /base
spring:
  webflux.base-path: /base
management.endpoints.web.exposure.include: mappings
paths:
  root: /configured
  reports: ${paths.root}/reports
