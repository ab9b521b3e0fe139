package com.example.storefront;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
public class Storefront {
  public static void main(String[] arguments) {
    SpringApplication.run(Storefront.class, arguments);
  }
}
