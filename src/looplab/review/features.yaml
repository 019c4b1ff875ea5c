# Customer features for lab 06. Some want a workflow, some an agent, and some can be argued both ways.
parcels: Find out what happened to a lost parcel, across three carriers and the warehouse's logs.
damaged: Refund orders that arrive damaged.
invoices: Match each supplier's invoice to its purchase order, and queue it for payment.
blurbs: Write a charming description for each of our 4,000 products.
checkout: When the checkout's tests fail overnight, find the cause and propose a fix.
books: Each month, explain every difference between our ledger and the bank's statement.
