"""Zhang and Chaudhuri, "A Potential-based Framework for Online Learning with Mistakes and
Abstentions". The paper's k is `budget` here, and its l is `lies`.
"""
